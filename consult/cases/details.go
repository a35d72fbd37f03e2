package cases

import (
	"maps"
	"slices"
	"strings"

	"idss/consult/i18n"
	"idss/consult/present"
	"idss/consult/session"
	"idss/consult/valuecodec"
	"idss/kb/catalog"
	"idss/kb/value"
)

// Details holds the saved result and the inputs of a case, formatted in one language.
type Details struct {
	Summary
	Fingerprint               string
	Goals, Answers, Overrides []Item
}

// An Item is a goal, an answer or an override.
type Item struct {
	Path, Label, Text string
	// exactValue distinguishes values whose Text is equal because it is rounded or abbreviated.
	exactValue string
}

// LoadDetails reads the case called name with its saved base. It starts no job.
func (s *Store) LoadDetails(printer i18n.Printer, name string) (*Details, error) {
	saved, err := s.Get(name)
	if err != nil {
		return nil, err
	}
	sess, err := saved.Reopen()
	if err != nil {
		return nil, err
	}
	sess.DeferJobs = true
	return &Details{saved.Summary, saved.Fingerprint, saved.listGoals(printer, sess), saved.listAnswers(printer, sess), saved.listOverrides(printer, sess)}, nil
}

// listGoals returns the saved values of the goals of sess. A case from format 1 has none.
func (saved *SavedCase) listGoals(printer i18n.Printer, sess *session.Session) (items []Item) {
	for _, goal := range saved.doc.Conclusion.Goals {
		label := formatFactLabel(printer, sess, goal.Name)
		text := strings.TrimPrefix(printer.Localize(goal.Text), printer.FormatField(label, ""))
		if text == "" {
			text = printer.Sprintf(catalog.CaseUndecided)
		}
		exactValue := string(goal.Value)
		if fact := sess.Base.Root.LookupFact(goal.Name); fact != nil {
			exactValue += fact.Unit[value.English]
		}
		items = append(items, Item{goal.Name, label, value.SanitizeLine(text), exactValue})
	}
	return items
}

func (saved *SavedCase) listAnswers(printer i18n.Printer, sess *session.Session) (items []Item) {
	for _, answer := range present.ListAnswers(printer, sess) {
		stored := saved.doc.Answers[answer.Path]
		exactValue := string(encodeJSON(stored))
		if stored.Kind != valuecodec.KindChoice { // the text has the unit or the default; a choice's label is irrelevant
			exactValue += answer.Text
		}
		if fact := sess.Base.Root.LookupFact(answer.Path); fact != nil && fact.GetDataSource() != nil {
			exactValue += saved.doc.getDataHash(fact.GetDataSource().File)
		}
		items = append(items, Item{answer.Path, answer.Label, answer.Text, exactValue})
	}
	return items
}

func (saved *SavedCase) listOverrides(printer i18n.Printer, sess *session.Session) (items []Item) {
	for _, name := range slices.Sorted(maps.Keys(saved.doc.Overrides)) {
		ref := sess.Eval.Root.Ref(sess.Base.Root.LookupFact(name))
		text := printer.FormatFactVerdict(ref, ref.Verdict())
		items = append(items, Item{name, printer.Sprintf(catalog.CasesOverride, printer.FormatLabel(ref)), text, string(encodeJSON(saved.doc.Overrides[name]))})
	}
	return items
}

// formatFactLabel returns the label of the fact called name, or name if sess has no such fact.
func formatFactLabel(printer i18n.Printer, sess *session.Session, name string) string {
	fact := sess.Base.Root.LookupFact(name)
	if fact == nil {
		return value.SanitizeLine(name)
	}
	return printer.FormatLabel(sess.Eval.Root.Ref(fact))
}

// getDataHash returns the hash of the content that the case reads for the data file at path.
func (doc *document) getDataHash(path string) string {
	if file, isReplaced := doc.UserFiles[path]; isReplaced {
		return file.Content
	}
	return doc.getContentHash(path)
}

// An ItemPair is one fact in two cases. A text is "" if that case lacks the item.
type ItemPair struct {
	Label       string
	Texts       [2]string
	IsDifferent bool
}

// PairItems matches the items of two cases by path, so their bases may differ.
func PairItems(left, right []Item) (pairs []ItemPair) {
	unmatched := map[string]Item{}
	for _, item := range right {
		unmatched[item.Path] = item
	}
	for _, item := range left {
		other := unmatched[item.Path]
		delete(unmatched, item.Path)
		pairs = append(pairs, ItemPair{item.Label, [2]string{item.Text, other.Text}, item.exactValue != other.exactValue})
	}
	for _, item := range right {
		if _, isUnmatched := unmatched[item.Path]; isUnmatched {
			pairs = append(pairs, ItemPair{item.Label, [2]string{"", item.Text}, true})
		}
	}
	return pairs
}

// CompareDetails pairs the base versions, goals, overrides and answers of two cases, and separates the
// pairs that differ from those that match.
func CompareDetails(printer i18n.Printer, left, right *Details) (differences, matches []ItemPair) {
	pairs := slices.Concat(
		PairItems(left.Goals, right.Goals),
		PairItems(left.Overrides, right.Overrides),
		PairItems(left.Answers, right.Answers),
		PairItems(left.describeBase(printer), right.describeBase(printer)),
	)
	for _, pair := range pairs {
		if pair.IsDifferent {
			differences = append(differences, pair)
		} else {
			matches = append(matches, pair)
		}
	}
	return differences, matches
}

func (d *Details) describeBase(printer i18n.Printer) []Item {
	text := value.SanitizeLine(d.Base) + " · " + d.Fingerprint[:12]
	return []Item{{Label: printer.Sprintf(catalog.CasesBaseVersion), Text: text, exactValue: d.Fingerprint}}
}
