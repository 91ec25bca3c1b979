amble_test_folder(net amble_soak)
