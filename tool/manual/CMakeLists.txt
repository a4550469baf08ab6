set(folder ${PROJECT_BINARY_DIR}/manual)
add_executable(tex2obj-manual Completion.cpp DiagnosticsPage.cpp Main.cpp ManPage.cpp)
set_target_properties(tex2obj-manual PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${folder})
target_link_libraries(tex2obj-manual PRIVATE tex2obj-cli)

set(pages tex2obj.1 tex2obj.bash _tex2obj diagnostics.md)
list(TRANSFORM pages PREPEND ${folder}/)
add_custom_command(OUTPUT ${pages} COMMAND tex2obj-manual DEPENDS tex2obj-manual
                   WORKING_DIRECTORY ${folder} COMMENT "Writing the man page and completions")
add_custom_target(manual ALL DEPENDS ${pages})

install(FILES ${folder}/tex2obj.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${folder}/tex2obj.bash RENAME tex2obj
        DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install(FILES ${folder}/_tex2obj DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions)
