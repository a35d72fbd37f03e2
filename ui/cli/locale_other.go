//go:build !windows

package cli

// getSystemLocale returns "", as only environment variables set the locale here.
func getSystemLocale() string { return "" }
