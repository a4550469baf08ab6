# A bind is lost before a launch that writes a device variable.
/bind(.*forTotal/d
