# Coordinates are taken as texels.
/image.normalized/d
