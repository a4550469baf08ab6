# The filter mode does not reach the object.
/image.filterMode/d
