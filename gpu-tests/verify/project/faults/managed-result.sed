# A bind is lost before a launch that writes managed memory.
/bind(.*forManaged/d
