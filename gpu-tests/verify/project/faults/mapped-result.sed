# A bind is lost before a launch that writes mapped memory.
/bind(.*forMapped/d
