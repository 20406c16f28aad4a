benches += {
}
