tex2obj_unittest(report
  SOURCES ExcerptTest.cpp ReportTest.cpp TextTest.cpp
  LINK tex2obj-report)
