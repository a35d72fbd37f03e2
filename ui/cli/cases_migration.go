package cli

import (
	"strings"

	"idss/consult/cases"
	"idss/consult/i18n"
	"idss/consult/session"
	"idss/kb/catalog"
	"idss/kb/value"
)

// noteBaseChanges notes if the base of saved has changed, or can no longer be loaded.
func noteBaseChanges(a *app, saved *cases.SavedCase) {
	currentBase, err := saved.LoadCurrentBase(a.library)
	if err != nil {
		a.note("\n" + a.printer.Sprintf(catalog.BaseUnusable, value.SanitizeLine(saved.Origin)))
	} else if currentBase.ChangedFiles != nil {
		a.note("\n" + currentBase.FormatChanges(a.printer) + "\n" + a.printer.Sprintf(catalog.BaseCurrentHint))
	}
}

// A caseMigration compares a saved case with its answers on the current version of its base.
type caseMigration struct {
	cases.Comparison
	currentBase *cases.BaseVersion
}

// migrateToCurrentBase moves the answers of before, the reopened session of saved, onto the
// current version of its base.
func migrateToCurrentBase(a *app, saved *cases.SavedCase, before *session.Session) (caseMigration, error) {
	currentBase, err := saved.LoadCurrentBase(a.library)
	if err != nil {
		return caseMigration{}, err
	}
	after, dropped := cases.Migrate(before, currentBase.Program)
	after.RunJob = a.newMonitor().RunJob
	return caseMigration{cases.Comparison{Before: before, After: after, Dropped: dropped}, currentBase}, after.Err()
}

func (m caseMigration) format(printer i18n.Printer) string {
	return m.currentBase.FormatChanges(printer) + "\n" + strings.Join(m.FormatLines(printer), "\n")
}

type caseMigrationJSON struct {
	Fingerprint  string         `json:"fingerprint"`
	ChangedFiles []string       `json:"changed"`
	Differences  session.Object `json:"differences"` // of goalDifferenceJSON, by name
	Dropped      session.Object `json:"dropped"`     // of droppedInputJSON, by path
}

type goalDifferenceJSON struct {
	Before any `json:"before"`
	After  any `json:"now"`
}

type droppedInputJSON struct {
	Reason    string `json:"reason"`
	InputText string `json:"was"`
}

func (m caseMigration) buildJSON(printer i18n.Printer) *caseMigrationJSON {
	result := &caseMigrationJSON{Fingerprint: m.currentBase.Fingerprint, ChangedFiles: append([]string{}, m.currentBase.ChangedFiles...)}
	for _, difference := range m.FindDifferences() {
		result.Differences.Add(difference.Name, goalDifferenceJSON{difference.Before.ToJSON(), difference.After.ToJSON()})
	}
	for _, input := range m.Dropped {
		result.Dropped.Add(input.Path, droppedInputJSON{input.FormatReason(printer), input.InputText})
	}
	return result
}
