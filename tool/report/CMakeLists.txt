tex2obj_library(report
  SOURCES Diagnostic.cpp Excerpt.cpp Explanation.cpp Json.cpp JsonReport.cpp PatchView.cpp
          ProgressLine.cpp References.cpp SarifReport.cpp Summary.cpp Text.cpp TextReport.cpp)
