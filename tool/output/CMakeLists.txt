tex2obj_library(output
  SOURCES Copy.cpp File.cpp GitGuard.cpp HardLinks.cpp HeldSignals.cpp InPlace.cpp
          Journal.cpp MovedLines.cpp NewFiles.cpp Patch.cpp Workspace.cpp
  LINK tex2obj-inputs)
