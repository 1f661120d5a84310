# Optimised, unlike the tests: the reference tries every pair at every event.
add_library(core_test_support STATIC auditor.cpp bonded_scenes.cpp driven_scenes.cpp force_balance.cpp pile_scenes.cpp
                                     random_scenes.cpp reference_engine.cpp stress_scenes.cpp)
carom_configure(core_test_support)
target_include_directories(core_test_support PRIVATE ${carom_SOURCE_DIR}/tests)
target_link_libraries(core_test_support PUBLIC carom GTest::gtest)
# The checkers share no arithmetic, so each has helpers of its own under the same names.
set_target_properties(core_test_support PROPERTIES UNITY_BUILD OFF)

carom_test(core
  SOURCES audit_test.cpp bonds_test.cpp fields_test.cpp forces_test.cpp wells_test.cpp
          change_test.cpp cloth_test.cpp driven_test.cpp edits_test.cpp frames_test.cpp
          free_area_test.cpp free_obstacles_test.cpp gravity_test.cpp queries_test.cpp
          hard_cases_test.cpp invariants_test.cpp measures_test.cpp pile_flights_test.cpp pile_test.cpp
          quartic_test.cpp response_test.cpp rounds_test.cpp rules_test.cpp shots_test.cpp simultaneous_test.cpp
          solver_test.cpp sort_by_test.cpp tiles_test.cpp
  LIBRARIES core_test_support)
