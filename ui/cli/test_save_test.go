package cli

import (
	"errors"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"idss/consult/author"
	"idss/consult/cases"
	"idss/consult/session"
	"idss/kb/infer"
	"idss/kb/load"
)

func TestSaveTestFromSavedCase(t *testing.T) {
	t.Chdir(t.TempDir())
	t.Setenv("IDSS_HOME", t.TempDir())
	store := cases.NewStore(os.Getenv("IDSS_HOME"), time.Now)
	defer store.Close()
	createErr := author.CreateBase("claims.toml")
	base, openErr := load.Open("claims.toml")
	saver, saverErr := store.NewSaver("acme")
	if err := errors.Join(createErr, openErr, saverErr); err != nil {
		t.Fatal(err)
	}
	sess := session.New(infer.Compile(base), session.Interactive)
	if validationErr := sess.SetFromFlag("amount", "20"); validationErr != nil {
		t.Fatalf("SetFromFlag(amount, 20) = %v, expected no error", validationErr)
	}
	saver.Observe(sess)
	if err := saver.Flush(); err != nil {
		t.Fatalf("Flush() = %v, expected no error", err)
	}
	output, err := exec.CommandContext(t.Context(), "idss", "test", "claims.toml", "--save", "small", "--case", "acme").CombinedOutput()
	text, _ := os.ReadFile("claims.toml")
	const expected = "[tests.small]\ngiven = { amount = 20 }\nexpect = { decision = \"pay\" }\n"
	if err != nil || !strings.HasSuffix(string(text), expected) {
		t.Errorf("idss test --save = %v, printed %q and left\n%s\nexpected it to end with %q", err, output, text, expected)
	}
}
