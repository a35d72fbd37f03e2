//go:build linux || darwin

package tui

import (
	"runtime"
	"slices"
	"testing"
	"time"

	tea "charm.land/bubbletea/v2"
	"golang.org/x/sys/unix"

	"idss/consult/cases"
	"idss/kb"
	"idss/kb/value"
)

// maxWalkedQuestions bounds a walk through a base that would ask for records indefinitely.
const maxWalkedQuestions = 60

// BenchmarkKeyLatency reports the CPU time from the slowest key press to its frame, in a walk through
// each bundled base. A key's time is its minimum over the iterations. The screens topic of bench runs it.
func BenchmarkKeyLatency(b *testing.B) {
	for _, base := range library.Names() {
		b.Run(base, func(b *testing.B) {
			runtime.LockOSThread()
			defer runtime.UnlockOSThread()
			var fastest []keyTiming
			for b.Loop() {
				timings := walkBase(b, base)
				for i := range min(len(timings), len(fastest)) {
					timings[i].duration = min(timings[i].duration, fastest[i].duration)
				}
				fastest = timings
			}
			slowest := slices.MaxFunc(fastest, func(x, y keyTiming) int { return int(x.duration - y.duration) })
			b.ReportMetric(slowest.duration.Seconds()*1000, "ms/"+slowest.label)
		})
	}
}

// A keyTiming is the CPU time of one key press. Its label names the key and the resulting screen.
type keyTiming struct {
	label    string
	duration time.Duration
}

// A latencyWalk presses keys and times them. It does not time commands, as those are off the UI goroutine.
type latencyWalk struct {
	b       *testing.B
	a       *app
	timings []keyTiming
}

// walkBase answers the questions of base as its first test does, and then visits the result's tabs.
func walkBase(b *testing.B, base string) []keyTiming {
	store := cases.NewStore(b.TempDir(), time.Now)
	defer store.Close()
	walk := &latencyWalk{b: b, a: newApp(Options{Library: library, Session: startSession(b, base), Saving: &Saving{Store: store}})}
	defer walk.a.flush()
	walk.a.Update(tea.WindowSizeMsg{Width: 140, Height: 40})
	walk.a.View()
	walk.answerQuestions()
	walk.visitTabs()
	return walk.timings
}

func (walk *latencyWalk) answerQuestions() {
	for range maxWalkedQuestions {
		s, isInterview := walk.a.topScreen().(*interview)
		if !isInterview {
			return
		}
		walk.pressAndLoad("f4", "f4")
		answer := findTestAnswer(s.sess.Base, s.question.Path)
		walk.measure("enter", func() {
			walk.a.Update(callbackMsg(func() { s.submitAnswer(answer) }))
		})
		if _, isWaiting := walk.a.topScreen().(*outcomeWait); isWaiting {
			walk.load("enter")
		}
	}
}

// findTestAnswer returns the answer at path in the first test of base, or else "don't know".
func findTestAnswer(base *kb.Base, path string) value.Value {
	index := slices.IndexFunc(base.Root.Facts, func(fact *kb.Fact) bool { return fact.Name == path })
	if index < 0 || len(base.Tests) == 0 || index >= len(base.Tests[0].Given.Items()) || base.Tests[0].Given.Items()[index].IsZero() {
		return value.DontKnow
	}
	return base.Tests[0].Given.Items()[index]
}

func (walk *latencyWalk) visitTabs() {
	result := newResultScreen(walk.a)
	walk.measure("ctrl+r", func() { walk.a.replace(result) })
	for range result.tabs {
		walk.pressAndLoad("down", "down", "pgdown", "ctrl+l", "ctrl+l")
		if _, isExplanation := result.tabs[result.activeTab].screen.(*explanationTab); isExplanation {
			walk.pressAndLoad("g", "down", "right", "right", "right")
		}
		if result.tabs[result.activeTab].screen == result.whatIf {
			walk.pressAndLoad("g", "right", "down", "left")
		}
		walk.pressAndLoad("tab")
	}
}

func (walk *latencyWalk) press(keys ...string) {
	for _, key := range keys {
		walk.measure(key, func() { walk.a.Update(parseKey(key)) })
	}
}

// pressAndLoad is like press, but calls load after each key.
func (walk *latencyWalk) pressAndLoad(keys ...string) {
	for _, key := range keys {
		walk.press(key)
		walk.load(key)
	}
}

// load runs the commands that key queued, and times the frames that show their results.
func (walk *latencyWalk) load(key string) {
	for pending := walk.a.cmds; len(pending) > 0; pending = pending[1:] {
		callback, isCallback := pending[0]().(callbackMsg)
		if isCallback {
			walk.measure(key+"+load", func() { walk.a.Update(callback) })
			pending = append(pending, walk.a.cmds...)
		}
	}
}

// measure records the time of update and of the frame after it.
func (walk *latencyWalk) measure(key string, update func()) {
	start := walk.getThreadTime()
	update()
	walk.a.View()
	duration := walk.getThreadTime() - start
	walk.timings = append(walk.timings, keyTiming{key + "@" + (&fuzzer{a: walk.a}).getFocusedTypeName(), duration})
}

func (walk *latencyWalk) getThreadTime() time.Duration {
	var now unix.Timespec
	err := unix.ClockGettime(unix.CLOCK_THREAD_CPUTIME_ID, &now)
	if err != nil {
		walk.b.Fatal(err)
	}
	return time.Duration(now.Nano())
}
