package present

import (
	"idss/consult/i18n"
	"idss/consult/session"
	"idss/consult/view"
	"idss/kb/method"
)

// BuildSettings returns the views of settings, with their current values.
func BuildSettings(printer i18n.Printer, settings []method.Setting) (views []view.Setting) {
	for _, setting := range settings {
		views = append(views, view.Setting{
			Name:        setting.Name,
			Value:       setting.Get(),
			Title:       printer.FormatSettingTitle(setting),
			Description: printer.DescribeSetting(setting),
			Choices:     setting.Choices,
			ChoicesText: printer.FormatSettingChoices(setting),
		})
	}
	return views
}

// FormatLabel returns the label of the fact at path.
func FormatLabel(printer i18n.Printer, sess *session.Session, path string) string {
	ref, _ := sess.FindFact(path)
	return printer.FormatLabel(ref)
}
