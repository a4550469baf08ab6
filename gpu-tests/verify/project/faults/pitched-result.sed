# A bind is lost before a launch that writes pitched memory.
/bind(.*forPitched/d
