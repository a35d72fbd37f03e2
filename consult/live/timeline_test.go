package live

import (
	"slices"
	"strconv"
	"testing"

	"idss/consult/i18n"
	"idss/consult/job"
	"idss/kb/catalog"
)

// newTestSnapshot returns a snapshot whose phases have the captions name0, name1 and so on.
func newTestSnapshot(name string, phaseCount, byteCount int) (snapshot Snapshot) {
	snapshot.capture.ByteCount = byteCount
	for i := range phaseCount {
		snapshot.capture.Phases = append(snapshot.capture.Phases, job.Phase{Caption: func(i18n.Printer) string { return name + strconv.Itoa(i) }})
	}
	return snapshot
}

// collectCaptions returns the caption after each successful call of move.
func collectCaptions(timeline *Timeline, move func() bool) (captions []string) {
	for move() {
		captions = append(captions, timeline.BuildView(i18n.Printer{}).Caption)
	}
	return captions
}

func TestTimelineVisitsEachPhase(t *testing.T) {
	var timeline Timeline
	timeline.Append(newTestSnapshot("a", 1, 0))
	timeline.Append(newTestSnapshot("b", 3, 0))
	timeline.Append(newTestSnapshot("c", 2, 0))
	for _, test := range []struct {
		name     string
		move     func() bool
		expected []string
	}{
		{"MoveForward", timeline.MoveForward, []string{"b0", "b1", "b2", "c0", "c1"}},
		{"MoveBack", timeline.MoveBack, []string{"c0", "b2", "b1", "b0", "a0"}},
		{"SkipForward", timeline.SkipForward, []string{"b2", "c1"}},
	} {
		if actual := collectCaptions(&timeline, test.move); !slices.Equal(actual, test.expected) {
			t.Errorf("captions after each %s() = %v, expected %v", test.name, actual, test.expected)
		}
	}
}

func TestTimelineDropsOldestSnapshots(t *testing.T) {
	var timeline Timeline
	for _, name := range []string{"a", "b", "c", "d"} {
		timeline.Append(newTestSnapshot(name, 1, MaxTimelineBytes/3))
	}
	timeline.SeekEnd()
	if actual, expected := collectCaptions(&timeline, timeline.MoveBack), []string{"c0"}; !slices.Equal(actual, expected) {
		t.Errorf("captions after each MoveBack() = %v, expected %v", actual, expected)
	}
}

func TestPhaseNamesMergeAndCount(t *testing.T) {
	phases := []job.Phase{{Name: catalog.KeyPlay}, {Name: catalog.KeyStep}, {Name: catalog.KeyStep}, {Name: catalog.KeyPause}}
	actual, index := listPhaseNames(i18n.Printer{}, phases, 2)
	if expected := []string{"Run", "Step 2/2", "Pause"}; !slices.Equal(actual, expected) || index != 1 {
		t.Errorf("listPhaseNames(2) = %v, %d, expected %v, 1", actual, index, expected)
	}
}
