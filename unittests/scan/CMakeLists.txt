tex2obj_unittest(scan
  SOURCES ConditionsTest.cpp DeclaratorsTest.cpp OutlineTest.cpp RawTokensTest.cpp
  LINK tex2obj-scan)
