# The object is one element short.
s/pixels \* sizeof(float)/(pixels - 1) * sizeof(float)/
