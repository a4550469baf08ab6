# The bind's offset is reported as 0.
s|offset / sizeof(float)|0|
