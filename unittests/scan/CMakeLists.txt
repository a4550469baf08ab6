tex2obj_unittest(scan
  SOURCES ConditionsTest.cpp OutlineTest.cpp RawTokensTest.cpp
  LINK tex2obj-scan)
