tex2obj_library(scan
  SOURCES Conditions.cpp Habits.cpp IncludeGraph.cpp LegacyApi.cpp Outline.cpp RawTokens.cpp
          SourceTree.cpp Units.cpp
  LINK tex2obj-inputs ${CLANG_CPP})
