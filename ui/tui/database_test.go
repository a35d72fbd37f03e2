//go:build unix

package tui

import (
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"charm.land/cvt"

	"idss/kb/data/postgrestest"
)

// waitWithout waits until the screen shows text, and does not show password.
func (term *terminal) waitWithout(text, password string) {
	term.t.Helper()
	term.waitUntil(text+" without the password", func(e *cvt.Emulator) bool {
		return strings.Contains(e.String(), text) && !strings.Contains(e.String(), password)
	})
}

func TestSilentServerDoesNotBlockThePicker(t *testing.T) {
	enterMappingDirectory(t, map[string]string{})
	listener, err := net.Listen("tcp", "127.0.0.1:0") // it never answers
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	term := openPicker(t)
	term.press(bracketPaste("postgres://ada:secret@"+listener.Addr().String()+"/loans") + enter)
	term.waitWithout("Connecting to postgres://ada", "secret")
	term.press(esc)
	term.waitWithout("› postgres://ada", "secret")
}

func TestPickerOffersDatabaseTablesAsSheets(t *testing.T) {
	database := postgrestest.CreateDatabase(t, `create table closed (name text, debt numeric);
create table open (name text, debt numeric);
insert into open values ('Acme', 5), ('Bolt', 7)`)
	enterMappingDirectory(t, map[string]string{})
	term := openPicker(t)
	term.press(bracketPaste(database.URL.String()) + enter)
	term.waitWithout("Which sheet or table", database.Password)
	term.press("open"+enter, "› B  debt")
	term.press(esc)
	term.waitWithout("Type or paste a path", database.Password)
	term.press(enter, "› B  debt")
	term.press(enter + enter + "c")
	term.waitWithout("Read 2 rows", database.Password)
	term.press(enter, "total: 12")
	content, err := os.ReadFile(filepath.Join("home", "mappings.toml"))
	if err != nil || strings.Contains(string(content), database.Password) {
		t.Errorf("os.ReadFile(mappings.toml) = %q, %v, expected no password", content, err)
	}
}
