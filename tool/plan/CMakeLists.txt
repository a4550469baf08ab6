tex2obj_library(plan
  SOURCES Arrays.cpp BindingChanges.cpp Groups.cpp HandleTypes.cpp HeaderPlaces.cpp Inline.cpp Placeholders.cpp Plan.cpp Program.cpp Routes.cpp
          Scopes.cpp Sources.cpp
  LINK tex2obj-edit)
