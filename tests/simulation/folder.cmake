amble_test_folder(simulation amble_soak)

# The longest test starts first, so that it does not end up running alone.
set_tests_properties(simulation_surveys PROPERTIES COST 100)
