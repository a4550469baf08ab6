tex2obj_library(migrate
  SOURCES Attempt.cpp Audit.cpp Checker.cpp Migration.cpp Outcome.cpp ParsePool.cpp
          Regressions.cpp RunTimeUses.cpp Schedule.cpp Sightings.cpp Verdicts.cpp
  LINK tex2obj-rules tex2obj-report)
tex2obj_embed(tex2obj-migrate ../runtime/tex2obj.h)
