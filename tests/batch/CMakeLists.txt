if(NOT LANEGL_FRONTENDS)
  return()
endif()

# These use the command as a user does, and read its files with code that shares nothing with it. Their limits
# on time and memory leave no room for an emulator.
foreach(suite IN ITEMS absurd animations datasets info missing passes reruns runs training)
  add_test(NAME batch_${suite} COMMAND python3 -B "${CMAKE_CURRENT_SOURCE_DIR}/${suite}_test.py")
  # The freed memory that ASan holds back would count against --max-memory.
  set_tests_properties(batch_${suite} PROPERTIES DISABLED ${CMAKE_CROSSCOMPILING}
                       ENVIRONMENT "LANEGL_COMMAND=$<TARGET_FILE:lanegl_cli>;ASAN_OPTIONS=quarantine_size_mb=8")
endforeach()
