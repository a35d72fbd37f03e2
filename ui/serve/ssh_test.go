package serve

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"idss/consult/cases"
	"idss/consult/i18n"
	"idss/consult/present"
	"idss/consult/service"
	"idss/consult/session"
	"idss/knowledge"
	"idss/ui/render"
)

// completeInterview saves the case credit-1 as ann, and returns her last screen.
func completeInterview(f *sshFixture) string {
	ann := f.connect("ann")
	ann.press("", "Signed in as ann", "Credit limit")
	ann.press("\r", "What is the income?")
	ann.press("7301\r", "What is the debt?")
	ann.press("900\r", "21,003")
	ann.press("q", "Saved as credit-1", "closed")
	return ann.getScreen()
}

func TestSSHInterviewAgreesWithRun(t *testing.T) {
	f := startSSHFixture(t, time.Hour)
	actual := completeInterview(f)
	sess := f.Registry.List()[0].NewSession(session.Interactive)
	for path, text := range map[string]string{"income": "7301", "debt": "900"} {
		answer, _ := sess.ParseAnswer(path, text)
		if validationErr := sess.SetAnswer(path, answer); validationErr != nil {
			t.Fatal(validationErr)
		}
	}
	expected := render.Context{}.RenderResult(present.BuildResult(i18n.Printer{}, sess), 80)
	if !strings.Contains(actual, expected) {
		t.Errorf("completeInterview() = %q, expected it to contain %q", actual, expected)
	}
	f.stop()
	if log := strings.ReplaceAll(f.log.String(), f.directory, ""); !strings.Contains(log, "user=ann") || strings.Contains(log, "credit-1") || strings.Contains(log, "21,003") {
		t.Errorf("log = %q, expected the user and nothing of the case", log)
	}
}

func TestSSHShowsCaseOnlyToOwnerAndApprover(t *testing.T) {
	f := startSSHFixture(t, time.Hour)
	completeInterview(f)
	bob := f.connect("bob")
	bob.press("", "Signed in as bob")
	for _, step := range []struct{ keys, expected string }{{"", "Credit limit"}, {"c", "No saved case was found"}, {"/credit-1", "/ credit-1"}} {
		bob.press(step.keys, step.expected)
		if screen := bob.getScreen(); strings.Contains(screen, "21,003") {
			t.Errorf("press(%q) shows\n%s\nexpected no case of ann", step.keys, screen)
		}
	}
	carol := f.connect("carol")
	carol.press("", "Signed in as carol", "credit-1")
	carol.press("c", "income  7301", "Owner: ann", "A approve")
	carol.press("d", "can be changed only by")
	carol.press("A", "Approve credit-1?")
	carol.press("y", "Approved by carol")
	log, err := f.Store.ReadAuditLog("credit-1")
	f.requireNoError(err)
	if first, last := log.Entries[0].User, log.Entries[len(log.Entries)-1].User; first != "ann" || last != "carol" {
		t.Errorf("ReadAuditLog() has the users %q to %q, expected ann to carol", first, last)
	}
}

func TestSSHKeepsAnswersAfterDroppedConnection(t *testing.T) {
	f := startSSHFixture(t, time.Hour)
	ann := f.connect("ann")
	ann.press("", "Credit limit")
	ann.press("\r7301\r", "What is the debt?")
	f.requireNoError(ann.command.Process.Kill())
	f.stop()
	f.startServer(time.Hour)
	ann = f.connect("ann")
	ann.press("", "credit-1")
	ann.press("\r", "What is the debt?")
	ann.press("900\r", "21,003")
}

func TestSSHHandlesKeysBeforeEndOfInput(t *testing.T) {
	f := startSSHFixture(t, time.Hour)
	ann := f.connect("ann")
	ann.press("\r7301\r900\r")
	f.requireNoError(ann.keyboard.Close())
	ann.press("", "Saved as credit-1", "the input has ended")
	summaries, err := f.Store.List(cases.Filter{Words: "21,003"})
	if len(summaries) != 1 || err != nil {
		t.Errorf("List() = %v, %v, expected the decided case", summaries, err)
	}
}

func TestSSHExplainsEndOfSession(t *testing.T) {
	for expected, endSession := range map[string]func(*sshFixture, *sshClient){
		"the server is shutting down": func(f *sshFixture, _ *sshClient) { f.stop() },
		"your key or role has changed": func(f *sshFixture, ann *sshClient) {
			f.writeFile("users.toml", "[users]\n")
			for range 2 { // an edit must be stable for one poll
				f.Users.Reload(f.Logger)
			}
			ann.press("900\r")
		},
	} {
		t.Run(expected, func(t *testing.T) {
			f := startSSHFixture(t, time.Hour)
			ann := f.connect("ann")
			ann.press("\r7301\r", "What is the debt?")
			endSession(f, ann)
			ann.press("", "Saved as credit-1", expected)
		})
	}
}

func TestSSHLimitsSessionsOfOneUser(t *testing.T) {
	f := startSSHFixture(t, time.Hour)
	f.sessionSlots.tryAcquire("ann", maxSSHSessions/2-1)
	defer f.sessionSlots.release("ann", maxSSHSessions/2-1)
	f.connect("ann").press("\r7301\r", "What is the debt?")
	f.connect("ann").press("", "try again later")
	f.connect("bob").press("\r7301\r", "What is the debt?")
}

func TestSSHEndsIdleSessionInClientLanguage(t *testing.T) {
	startSSHFixture(t, 100*time.Millisecond).connect("ann", "-oSetEnv=LANG=zh_CN.UTF-8").press("", "会话空闲超时")
}

func TestSSHRefusesOtherRequests(t *testing.T) {
	f := startSSHFixture(t, time.Hour)
	for _, test := range []struct{ keyName, args, expected string }{
		{"stranger", "-tt", "Permission denied (publickey)"},
		{"ann", "-T", "needs a terminal"},
		{"ann", "-tt true", "runs no commands"},
		{"ann", "-s sftp", "subsystem request failed"},
		{"ann", "-W 127.0.0.1:" + f.port, "stdio forwarding failed"},
		{"ann", "-oExitOnForwardFailure=yes -N -R 127.0.0.1:0:127.0.0.1:" + f.port, "remote port forwarding failed"},
	} {
		output, err := f.newCommand(test.keyName, strings.Fields(test.args)...).CombinedOutput()
		if err == nil || !strings.Contains(string(output), test.expected) {
			t.Errorf("ssh %s as %s = %q, %v, expected a failure with %q", test.args, test.keyName, output, err, test.expected)
		}
	}
}

func TestSSHHostKeyIsPrivateAndStable(t *testing.T) {
	f := startSSHFixture(t, time.Hour)
	f.stop()
	path := filepath.Join(f.DataDirectory, defaultHostKeyName)
	expected, err := os.ReadFile(path)
	f.requireNoError(err)
	if actual, err := loadHostKey(f.Config); string(actual) != string(expected) {
		t.Errorf("loadHostKey() = another key, %v, expected the key in %s", err, path)
	}
	info, err := os.Stat(path)
	f.requireNoError(err)
	if runtime.GOOS != "windows" && info.Mode().Perm() != 0o600 {
		t.Errorf("mode of %s = %v, expected 0600", path, info.Mode())
	}
	f.HostKeyPath = f.writeFile("invalid", "text")
	if _, err := loadHostKey(f.Config); err == nil || !strings.Contains(err.Error(), "is not a private key") {
		t.Errorf("loadHostKey() of a text file returns %v, expected an error that says so", err)
	}
}

func TestSSHSurvivesPanicInSession(t *testing.T) {
	f := startSSHFixture(t, time.Hour)
	f.stop()
	f.Registry = nil // listing the bases panics
	f.startServer(time.Hour)
	for range 2 {
		f.connect("ann").press("", "an internal error ended the session")
	}
}

func TestSSHLogsNoValueOfPanicInScreens(t *testing.T) {
	f := startSSHFixture(t, time.Hour)
	f.stop()
	f.Now = func() time.Time { panic("private answer") }
	f.serveBase("dates", "goals = ['due']\nfacts.due = { ask = 'When?', type = 'date' }")
	f.connect("ann").press("\rtoday\r", "an internal error ended the session")
	f.stop()
	if log := f.log.String(); !strings.Contains(log, "stack=") || strings.Contains(log, "private answer") {
		t.Errorf("log = %q, expected the stack of the panic, without its value", log)
	}
}

func TestSSHNamesCopyAfterConcurrentEdit(t *testing.T) {
	f := startSSHFixture(t, time.Hour)
	ann := f.connect("ann")
	ann.press("\r7301\r", "What is the debt?")
	userCases := service.NewCases(f.Registry, f.Store).ForUser(t.Context(), service.User{Name: "ann"}, f.Printer)
	request, err := service.DecodeRequest(f.Printer, []byte(`{"answers": {"income": 1}}`), "answers")
	f.requireNoError(err)
	waitUntil(t, "the case is saved and edited", func() bool {
		_, err := userCases.MergeAnswers("credit-1", request)
		return err == nil
	})
	ann.press("900\r", "continuing in the copy credit-1-2")
}

func TestSSHInterviewKeepsItsVersion(t *testing.T) {
	f := startSSHFixture(t, time.Hour)
	ann := f.connect("ann")
	ann.press("\r7301\r", "What is the debt?")
	f.writeFile("credit.toml", strings.Replace(sshTestBase, "income * 3", "income * 10", 1))
	for range 2 { // an edit must be stable for one poll
		f.Registry.Reload(t.Context(), "credit", f.Logger)
	}
	ann.press("900\r", "21,003")
	ann.press("H", "Signed in as ann")
	ann.press("g\r", "credit.toml", "72,110") // reopening compares the two versions
}

// serveBase restarts the server with baseText as its only base.
func (f *sshFixture) serveBase(name, baseText string) {
	f.stop()
	registry, err := service.OpenRegistry(f.t.Context(), session.Library{Bundled: knowledge.Files}, []string{f.writeFile(name+".toml", baseText)})
	f.requireNoError(err)
	f.Registry = registry
	f.startServer(time.Hour)
}

func TestSSHHidesCaseOfUnservedBase(t *testing.T) {
	f := startSSHFixture(t, time.Hour)
	completeInterview(f)
	f.serveBase("other", sshTestBase)
	carol := f.connect("carol")
	carol.press("", "Signed in as carol")
	carol.press("c", "No saved case was found")
}

func TestSSHHandlesKeysTypedDuringSlowOutcome(t *testing.T) {
	f := startSSHFixture(t, time.Hour)
	f.serveBase("credit", strings.Replace(sshTestBase, "income * 3", "sum(range(1, 60000), n -> if(n <= 3, income, 0))", 1))
	ann := f.connect("ann")
	ann.press("\r7301\r900\r")
	f.requireNoError(ann.keyboard.Close())
	ann.press("", "the input has ended")
	summaries, err := f.Store.List(cases.Filter{Words: "21,003"})
	if len(summaries) != 1 || err != nil {
		t.Errorf("List() = %v, %v, expected the decided case", summaries, err)
	}
}

func TestSSHOpensAnotherCaseReadOnly(t *testing.T) {
	f := startSSHFixture(t, time.Hour)
	ann := f.connect("ann")
	ann.press("\r7301\r", "What is the debt?")
	f.requireNoError(ann.keyboard.Close())
	ann.press("", "Saved as credit-1")
	carol := f.connect("carol")
	carol.press("", "credit-1")
	carol.press("\r", "What is the debt?")
	carol.press("900\r", "21,003", "Read-only")
	carol.press("q", "closed")
	f.stop()
	if output := f.log.String() + carol.getScreen(); strings.Contains(output, "not saved") || strings.Contains(output, "Saved as") {
		t.Errorf("the log and the last screen = %s, expected nothing about saving", output)
	}
}
