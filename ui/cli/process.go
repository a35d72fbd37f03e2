package cli

import (
	"cmp"
	"io"
	"io/fs"
	"os"
	"os/user"
	"path/filepath"
	"runtime/debug"
	"strings"
	"time"
)

// A Process holds what the command line takes from the operating system. The packages below ui
// receive these values as arguments, and never look them up.
type Process struct {
	// Args holds the arguments, without the program's name.
	Args           []string
	Stdin          io.Reader
	Stdout, Stderr io.Writer
	IsDumbTerminal bool
	// Locale, such as zh_CN.UTF-8, selects the default language.
	Locale string
	Now    func() time.Time
	// User is the name in audit logs, or "" if it is unknown.
	User string

	// Bundled holds the bundled bases.
	Bundled fs.FS
	// HomeDirectory expands ~ in a typed path, StoreDirectory holds the saved cases, and
	// CacheDirectory the trained models. Each is "" if it is unknown.
	HomeDirectory, StoreDirectory, CacheDirectory string
}

// NewOSProcess describes the running process, with the bases in bundled.
func NewOSProcess(bundled fs.FS) Process {
	homeDirectory, _ := os.UserHomeDir()
	return Process{
		Args:           os.Args[1:],
		Stdin:          os.Stdin,
		Stdout:         os.Stdout,
		Stderr:         os.Stderr,
		IsDumbTerminal: os.Getenv("TERM") == "dumb",
		Locale:         cmp.Or(os.Getenv("LC_ALL"), os.Getenv("LC_MESSAGES"), os.Getenv("LANG"), getSystemLocale()),
		Now:            time.Now,
		User:           findUserName(),
		Bundled:        bundled,
		HomeDirectory:  homeDirectory,
		StoreDirectory: cmp.Or(os.Getenv("IDSS_HOME"), findDataDirectory(homeDirectory)),
		CacheDirectory: cmp.Or(os.Getenv("IDSS_HOME"), findCacheDirectory(homeDirectory)),
	}
}

// reduceGCFrequency is for work whose live heap is small, such as scoring rows, in which the default
// setting collects too often.
func reduceGCFrequency() (restore func()) {
	const gcPercent = 300
	previousPercent := debug.SetGCPercent(gcPercent)
	return func() { debug.SetGCPercent(previousPercent) }
}

// findUserName returns IDSS_USER, or else the name of the operating system's account, or else "".
func findUserName() string {
	if name := strings.TrimSpace(os.Getenv("IDSS_USER")); name != "" {
		return name
	}
	account, err := user.Current()
	if err != nil {
		return ""
	}
	return account.Username
}

// findDataDirectory returns the program's XDG data directory, or "" if it is unknown.
func findDataDirectory(homeDirectory string) string {
	if dataHome := os.Getenv("XDG_DATA_HOME"); filepath.IsAbs(dataHome) { // the specification ignores a relative one
		return filepath.Join(dataHome, "idss")
	}
	if homeDirectory == "" {
		return ""
	}
	return filepath.Join(homeDirectory, ".local", "share", "idss")
}

// findCacheDirectory returns the program's per-user cache directory, or "" if it is unknown.
func findCacheDirectory(homeDirectory string) string {
	if cacheHome, err := os.UserCacheDir(); err == nil {
		return filepath.Join(cacheHome, "idss")
	}
	// UserCacheDir rejects a relative XDG_CACHE_HOME, which the XDG specification says to ignore.
	if homeDirectory == "" {
		return ""
	}
	return filepath.Join(homeDirectory, ".cache", "idss")
}
