tex2obj_unittest(parse SOURCES FactsTest.cpp LINK tex2obj-snippet)
