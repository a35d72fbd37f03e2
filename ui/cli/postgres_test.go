package cli

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"idss/kb/data/postgrestest"
)

// TestPostgresTranscripts runs testdata/postgres/*.txtar, each on a database that its schema.sql
// fills. $URL has the password and $PUBLIC_URL does not. The PG* variables name that database too.
func TestPostgresTranscripts(t *testing.T) {
	paths, _ := filepath.Glob("testdata/postgres/*.txtar")
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			database := postgrestest.CreateDatabase(t, "")
			testscript.Run(t, testscript.Params{
				Files: []string{path},
				Setup: func(env *testscript.Env) error { return setUpPostgresTranscript(env, database) },
				Cmds:  map[string]func(*testscript.TestScript, bool, []string){"exits": runExitsCommand},
			})
		})
	}
}

func setUpPostgresTranscript(env *testscript.Env, database *postgrestest.Database) error {
	schema, err := os.ReadFile(filepath.Join(env.WorkDir, "schema.sql"))
	if err != nil {
		return err
	}
	database.Exec(string(schema))
	url := database.URL
	env.Setenv("IDSS_HOME", filepath.Join(env.WorkDir, ".idss"))
	env.Setenv("URL", url.String())
	env.Setenv("PUBLIC_URL", "postgres://"+url.User.Username()+"@"+url.Host+url.Path)
	env.Setenv("PGHOST", url.Hostname())
	env.Setenv("PGPORT", url.Port())
	env.Setenv("PGDATABASE", url.Path[1:])
	env.Setenv("PGUSER", url.User.Username())
	env.Setenv("PGPASSWORD", database.Password)
	return nil
}
