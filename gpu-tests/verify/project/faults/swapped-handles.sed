# A launch passes its two handles in the wrong order.
s/left.object(), right.object()/right.object(), left.object()/
