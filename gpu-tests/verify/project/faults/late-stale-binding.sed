# A bind is lost between two comparisons.
s/^.*bind(.* late,.*/;/
