package cases

import (
	"cmp"
	"encoding/json"
	"strings"

	"idss/consult/i18n"
	"idss/consult/view"
	"idss/kb/catalog"
	"idss/kb/syntax"
	"idss/kb/value"
)

// actionMessages holds the format of each action. Its arguments are the fact, the old value, the new
// value, and the transition from one to the other.
var actionMessages = map[Action]catalog.Message{
	ActionCreate: catalog.AuditCreate, ActionMigrate: catalog.AuditMigrate, ActionCopy: catalog.AuditCopy,
	ActionRename: catalog.AuditRename, ActionChangeBase: catalog.AuditChangeBase, ActionAnswer: catalog.AuditAnswer,
	ActionChange: catalog.AuditChange, ActionRemove: catalog.AuditRemove, ActionOverride: catalog.AuditOverride,
	ActionRemoveOverride: catalog.AuditRemoveOverride, ActionMerge: catalog.AuditMerge, ActionEndList: catalog.AuditEndList,
	ActionFile: catalog.AuditFile, ActionRun: catalog.AuditRun, ActionResult: catalog.AuditResult,
	ActionUpdate: catalog.AuditUpdate, ActionApprove: catalog.AuditApprove, ActionVoidApproval: catalog.AuditVoidApproval,
}

// BuildView returns the log in the language of printer. An approval is omitted if the log was altered.
func (log *AuditLog) BuildView(printer i18n.Printer) *view.AuditLog {
	result := &view.AuditLog{Approval: log.FormatApproval(printer), IsAltered: log.Violation != nil}
	result.Overrides = map[string]view.AuditEntry{}
	for index, entry := range log.Entries {
		row := view.AuditEntry{
			Number: log.numbers[index], Time: entry.Timestamp.Local().Format(TimeLayout), User: cmp.Or(value.SanitizeLine(entry.User), "—"),
			Fingerprint: value.SanitizeLine(abbreviateHash(entry.Fingerprint)), Event: entry.formatEvent(printer), Reason: value.SanitizeLine(entry.Reason),
		}
		if entry.Action == ActionOverride {
			row.Reason = cmp.Or(row.Reason, printer.Sprintf(catalog.AuditNoReason))
			result.Overrides[entry.Fact] = row
		}
		result.Entries = append(result.Entries, row)
	}
	return result
}

// FormatApproval returns a phrase for log.Violation, or else for log.Approval. It returns "" if
// there is neither.
func (log *AuditLog) FormatApproval(printer i18n.Printer) string {
	if log.Violation != nil {
		return printer.Sprintf(catalog.AuditAltered, log.Violation.Format(printer))
	}
	return log.Approval.Format(printer)
}

// formatEvent returns a phrase for the action, the fact and the values of entry.
func (entry Entry) formatEvent(printer i18n.Printer) string {
	message, isKnown := actionMessages[entry.Action]
	if !isKnown {
		return value.SanitizeLine(string(entry.Action))
	}
	if !strings.Contains(message[value.English], "%") {
		return printer.Sprintf(message)
	}
	oldText, newText := formatLoggedValue(printer, entry.Old), formatLoggedValue(printer, entry.New)
	if entry.Action == ActionChangeBase {
		oldText, newText = abbreviateHash(oldText), abbreviateHash(newText)
	}
	transition := newText
	if !isAbsent(entry.Old) {
		transition = oldText + " → " + newText
	}
	return value.SanitizeLine(printer.Sprintf(message, entry.Fact, oldText, newText, transition))
}

// loggedValueMessages holds the words for those results of encodeForLog that are not shown as JSON.
var loggedValueMessages = map[string]catalog.Message{
	"true": catalog.AuditTrue, "false": catalog.AuditFalse,
	`{"is":"dont_know"}`: catalog.AuditDontKnow, `{"is":"default"}`: catalog.AuditDefault, `{"is":"empty"}`: catalog.AuditEmpty,
}

// maxShownValueLength is the length at which a value is truncated, except in JSON.
const maxShownValueLength = 200

func formatLoggedValue(printer i18n.Printer, encoded json.RawMessage) string {
	if isAbsent(encoded) {
		return "—"
	}
	if message, ok := loggedValueMessages[string(encoded)]; ok {
		return printer.Sprintf(message)
	}
	var text string
	if json.Unmarshal(encoded, &text) != nil || text == "" {
		text = string(encoded)
	}
	return syntax.Truncate(text, maxShownValueLength)
}
