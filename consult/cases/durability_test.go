//go:build unix

package cases

import (
	"bufio"
	"bytes"
	"database/sql"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"idss/consult/session"
)

// TestMain acts as a writer process if IDSS_TEST_ANSWERER is set. The process saves successive
// answers as fast as it can, and prints each one after it is flushed.
func TestMain(m *testing.M) {
	name, times, isChild := strings.Cut(os.Getenv("IDSS_TEST_ANSWERER"), " ")
	if !isChild {
		os.Exit(m.Run())
	}
	n, _ := strconv.Atoi(times)
	program, _ := library.Open("testdata/count.toml")
	sess := session.New(program, session.Interactive)
	saver, _ := NewStore(os.Getenv("IDSS_HOME"), time.Now).NewSaver(name)
	fmt.Println(0)
	for i := 1; i <= n; i++ {
		if sess.SetFromFlag("n", strconv.Itoa(i)) != nil || sess.SetFromFlag("padding", strings.Repeat(strconv.Itoa(i), 3000)) != nil || !saver.Observe(sess) || saver.Flush() != nil {
			os.Exit(1)
		}
		fmt.Println(i)
	}
}

// newWriterProcess returns a command that saves the answers 1 to times in the case name.
func newWriterProcess(t *testing.T, s *Store, name string, times int) *exec.Cmd {
	cmd := exec.CommandContext(t.Context(), os.Args[0])
	cmd.Env = append(os.Environ(), "IDSS_HOME="+s.dir, fmt.Sprint("IDSS_TEST_ANSWERER=", name, " ", times))
	return cmd
}

// readLastAnswer returns the saved answer n of the case name, or 0 if there is no such case.
func readLastAnswer(t *testing.T, s *Store, name string) int {
	saved, err := s.Get(name)
	if errors.Is(err, ErrNotFound) {
		return 0
	}
	requireNoError(t, err)
	_, err = saved.Reopen()
	requireNoError(t, err)
	n, _ := strconv.Atoi(saved.doc.Answers["n"].Text)
	if saved.doc.Answers["padding"].Text != strings.Repeat(strconv.Itoa(n), 3000) || saved.Headline[0] != fmt.Sprint("n: ", n) {
		t.Errorf("Get(%q) = headline %q, expected the headline and padding of answer %d", name, saved.Headline[0], n)
	}
	return n
}

func checkIntegrity(t *testing.T, s *Store) {
	var verdict string
	requireNoError(t, s.withTransaction(accessRead, func(tx *sql.Tx) error { return tx.QueryRow("pragma integrity_check").Scan(&verdict) }))
	if verdict != "ok" {
		t.Errorf("integrity_check = %q, expected ok", verdict)
	}
	names, err := s.ListNames()
	requireNoError(t, err)
	for _, name := range names {
		checkEvents(t, s, name)
	}
}

func TestStoreSurvivesSIGKILL(t *testing.T) {
	for seed := range uint64(10) { // also covers a kill while the store is being created
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			s, r := NewStore(t.TempDir(), time.Now), rand.New(rand.NewPCG(seed, 9))
			defer s.Close()
			kept := map[string]int{}
			for i := range 20 {
				name := fmt.Sprint("case", i)
				acknowledged := killAfterAnswer(t, newWriterProcess(t, s, name, 999), i%3, time.Duration(r.IntN(6000))*time.Microsecond)
				kept[name] = readLastAnswer(t, s, name)
				if kept[name] != acknowledged && kept[name] != acknowledged+1 {
					t.Errorf("readLastAnswer(%q) = %d, expected %d or %d", name, kept[name], acknowledged, acknowledged+1)
				}
			}
			for name, expected := range kept {
				if actual := readLastAnswer(t, s, name); actual != expected {
					t.Errorf("readLastAnswer(%q) = %d, expected %d", name, actual, expected)
				}
			}
			checkIntegrity(t, s)
		})
	}
}

// killAfterAnswer starts cmd and sends it SIGKILL at the delay wait after it prints the answer
// after. It returns the last answer that was printed.
func killAfterAnswer(t *testing.T, cmd *exec.Cmd, after int, wait time.Duration) (acknowledged int) {
	out, err := cmd.StdoutPipe()
	requireNoError(t, errors.Join(err, cmd.Start()))
	for lines := bufio.NewScanner(out); lines.Scan(); {
		acknowledged, _ = strconv.Atoi(lines.Text())
		if acknowledged == after {
			time.Sleep(wait)
			requireNoError(t, cmd.Process.Kill())
		}
	}
	_ = cmd.Wait()
	if cmd.ProcessState.ExitCode() == 1 {
		t.Error("writer exit code = 1, expected every save to succeed")
	}
	return acknowledged
}

func TestConcurrentProcessesSave(t *testing.T) {
	s := NewStore(t.TempDir()+"/new", time.Now)
	defer s.Close()
	var all sync.WaitGroup
	for _, name := range []string{"a", "b", "", ""} {
		all.Go(func() {
			if err := newWriterProcess(t, s, name, 25).Run(); err != nil {
				t.Error(err)
			}
		})
	}
	all.Wait()
	found, err := s.List(Filter{})
	for _, summary := range found {
		if n := readLastAnswer(t, s, summary.Name); n != 25 {
			t.Errorf("readLastAnswer(%q) = %d, expected 25", summary.Name, n)
		}
	}
	checkIntegrity(t, s)
	if len(found) != 4 {
		t.Errorf("List() = %v, %v; expected 4 cases", found, err)
	}
}

func TestConflictingSavesForkTheCase(t *testing.T) {
	s := setUpStore(t)
	saveSession(t, s, "x", startSession(t, "loan", "months=7"))
	savedA, a := reopenCase(t, s, "x")
	savedB, b := reopenCase(t, s, "x")
	first, second := savedA.NewSaver(a), savedB.NewSaver(b)
	setAnswers(t, a, "management=1")
	setAnswers(t, b, "management=2")
	first.Observe(a)
	second.Observe(b)
	requireNoError(t, errors.Join(first.Flush(), second.Flush()))
	for name, expected := range map[string]string{"x": "1", "x-2": "2"} {
		if saved, _ := reopenCase(t, s, name); saved.doc.Answers["management"].Text != expected {
			t.Errorf("answers of %s = %v, expected management = %s", name, saved.doc.Answers, expected)
		}
	}
	requireNoError(t, s.Delete("x"))
	setAnswers(t, a, "management=3")
	first.Observe(a)
	if err := first.Flush(); !errors.Is(err, ErrDeleted) {
		t.Errorf("Flush() after Delete = %v, expected ErrDeleted", err)
	}
}

// max_page_count simulates a full disk and query_only a read-only one, even for root.
func TestFlushReportsAndRecoversFromDiskErrors(t *testing.T) {
	for expected, pragmas := range map[error][2]string{
		ErrDiskFull: {"max_page_count = 1", "max_page_count = 99999"},
		ErrReadOnly: {"query_only = 1", "query_only = 0"},
	} {
		t.Run(pragmas[0], func(t *testing.T) {
			s, sess := setUpStore(t), startSession(t, "shop.toml", "who=first")
			saver := saveSession(t, s, "x", sess)
			for i, pragma := range pragmas {
				_, err := s.db.Exec("pragma " + pragma)
				requireNoError(t, err)
				setAnswers(t, sess, "note="+strings.Repeat("long", 9000))
				saver.Observe(sess)
				err = saver.Flush()
				saved, _ := reopenCase(t, s, "x")
				if i == 0 && !errors.Is(err, expected) || i == 1 && err != nil || len(saved.doc.Answers) != 1+i {
					t.Errorf("%s: Flush() = %v with %d answers saved; expected %d answers, and %v only under the limit", pragma, err, len(saved.doc.Answers), 1+i, expected)
				}
			}
		})
	}
	if err := NewStore("x", time.Now).classifyError(&os.PathError{Err: syscall.EROFS}); !errors.Is(err, ErrReadOnly) {
		t.Errorf("classifyError(EROFS) = %v, expected ErrReadOnly", err)
	}
}

func TestUnrecognizedStoreIsNotModified(t *testing.T) {
	version := func(n int) func(*Store) error {
		return func(s *Store) error {
			_, err := s.db.Exec(fmt.Sprint("pragma user_version = ", n))
			return err
		}
	}
	for _, test := range []struct {
		expected error
		corrupt  func(*Store) error
	}{
		{ErrNewerFormat, version(FormatVersion + 1)},
		{ErrCorruptStore, version(0)},
		{ErrCorruptStore, func(s *Store) error { return os.WriteFile(s.Path(), bytes.Repeat([]byte("no"), 999), 0o600) }},
		{ErrCorruptStore, func(s *Store) error { return os.Truncate(s.Path(), 50) }},
		{ErrCorruptStore, func(s *Store) error { return os.Truncate(s.Path(), 5000) }},
	} {
		s, sess := NewStore(t.TempDir(), time.Now), startSession(t, "loan", "months=7")
		saveSession(t, s, "x", sess)
		requireNoError(t, errors.Join(test.corrupt(s), s.Close()))
		before := readFile(t, s.Path())
		saver, _ := s.NewSaver("y")
		saver.Observe(sess)
		_, listErr := s.List(Filter{})
		_, getErr := s.Get("x")
		for _, err := range []error{listErr, getErr, saver.Flush(), s.Delete("x")} {
			if !errors.Is(err, test.expected) {
				t.Errorf("List, Get, Flush or Delete = %v, expected %v", err, test.expected)
			}
		}
		requireNoError(t, s.Close())
		if !bytes.Equal(before, readFile(t, s.Path())) {
			t.Error("the store's file changed, expected no change")
		}
	}
}

func TestGetRejectsModifiedContent(t *testing.T) {
	s := setUpStore(t)
	saveSession(t, s, "x", startSession(t, "trade-credit", "arrears=4"))
	_, err := s.db.Exec("update contents set bytes = replace(bytes, '>= 3', '>= 5')")
	requireNoError(t, err)
	if _, err := s.Get("x"); !errors.Is(err, ErrCorruptCase) {
		t.Errorf(`Get("x") = %v, expected ErrCorruptCase`, err)
	}
}
