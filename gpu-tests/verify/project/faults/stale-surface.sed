# The surface still writes to the earlier array.
/canvas.bind(back/d
