package signals

// Suspend does nothing, as Windows has no job control.
func Suspend() error { return nil }
