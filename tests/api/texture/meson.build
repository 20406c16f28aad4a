api_tests += {
}
