package cli

import "testing"

func TestProcessDirectories(t *testing.T) {
	for _, test := range []struct{ idssHome, home, xdgHome, expectedStore, expectedCache string }{
		{"/idss", "/home/ann", "/xdg", "/idss", "/idss"},
		{"", "/home/ann", "/xdg", "/xdg/idss", "/xdg/idss"},
		{"", "/home/ann", "relative", "/home/ann/.local/share/idss", "/home/ann/.cache/idss"},
		{"", "", "relative", "", ""},
		{"", "", "", "", ""},
	} {
		t.Setenv("IDSS_HOME", test.idssHome)
		t.Setenv("HOME", test.home)
		t.Setenv("XDG_DATA_HOME", test.xdgHome)
		t.Setenv("XDG_CACHE_HOME", test.xdgHome)
		if actual := NewOSProcess(nil); actual.StoreDirectory != test.expectedStore || actual.CacheDirectory != test.expectedCache {
			t.Errorf("NewOSProcess() with IDSS_HOME=%q HOME=%q XDG_*_HOME=%q has the store in %q and the cache in %q, expected %q and %q",
				test.idssHome, test.home, test.xdgHome, actual.StoreDirectory, actual.CacheDirectory, test.expectedStore, test.expectedCache)
		}
	}
}
