# The object of the earlier bind stays in use.
/right.bind(.*1024)/d
