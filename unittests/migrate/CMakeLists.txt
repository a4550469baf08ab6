tex2obj_unittest(migrate SOURCES RetryTest.cpp LINK tex2obj-snippet)
