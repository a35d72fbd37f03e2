// Package postgrestest gives tests a database on the PostgreSQL server that .ci/with-postgres starts.
package postgrestest

import (
	"context"
	"crypto/rand"
	"net/url"
	"os"
	"strings"
	"sync"
	"testing"

	"github.com/jackc/pgx/v5/pgconn"
)

// urlVariable names the environment variable that holds the URL of the server's superuser.
const urlVariable = "IDSS_TEST_POSTGRES"

// A Database exists for one test.
type Database struct {
	URL      *url.URL // with the password
	Password string

	t      testing.TB
	server *url.URL
}

// isolateEnvironment keeps the caller's own settings and files from completing a test's URL.
var isolateEnvironment = sync.OnceFunc(func() {
	for _, variable := range os.Environ() {
		if name, _, _ := strings.Cut(variable, "="); strings.HasPrefix(name, "PG") {
			os.Unsetenv(name)
		}
	}
	os.Setenv("PGPASSFILE", os.DevNull)
})

// CreateDatabase creates a database and runs script in it. It skips the test if there is no server.
func CreateDatabase(t testing.TB, script string) *Database {
	t.Helper()
	if os.Getenv(urlVariable) == "" {
		t.Skip("no PostgreSQL server; run the test under .ci/with-postgres")
	}
	server, err := url.Parse(os.Getenv(urlVariable))
	if err != nil || server.Hostname() != "127.0.0.1" || server.Port() == "" || server.User == nil {
		t.Fatalf("%s must be a URL with a user, the host 127.0.0.1 and a port", urlVariable)
	}
	isolateEnvironment()
	name := "idss_" + strings.ToLower(rand.Text())
	database := &Database{URL: new(*server), t: t, server: server}
	database.URL.Path = "/" + name
	database.Password, _ = server.User.Password()
	database.execAt(server, "create database "+name)
	t.Cleanup(database.Drop)
	database.Exec(script)
	return database
}

// Exec runs script, and returns the first value of its last statement, or "".
func (d *Database) Exec(script string) string {
	d.t.Helper()
	return d.execAt(d.URL, script)
}

// Drop closes the database's connections and removes it.
func (d *Database) Drop() {
	d.execAt(d.server, "drop database if exists "+d.URL.Path[1:]+" with (force)")
}

func (d *Database) execAt(target *url.URL, script string) string {
	d.t.Helper()
	ctx := context.Background() // the test's own is canceled before its cleanup
	conn, err := pgconn.Connect(ctx, target.String())
	if err != nil {
		d.t.Fatal(err)
	}
	defer conn.Close(ctx)
	results, err := conn.Exec(ctx, script).ReadAll()
	if err != nil {
		d.t.Fatalf("%s: %v", script, err)
	}
	if len(results) == 0 || len(results[len(results)-1].Rows) == 0 {
		return ""
	}
	return string(results[len(results)-1].Rows[0][0])
}
