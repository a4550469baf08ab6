add_test(NAME layers COMMAND ${PROJECT_SOURCE_DIR}/scripts/check-layers)
