package browse

import (
	"fmt"

	"idss/consult/i18n"
	"idss/consult/job"
	"idss/kb/method"
	"idss/kb/value"
)

// buildMethodItems returns an item for each method, whose text lists its default settings as TOML.
func buildMethodItems() (items []*Item) {
	for _, kind := range job.ListKinds() {
		for _, m := range kind.Presenter.ListMethods() {
			items = append(items, buildMethodItem(m))
		}
	}
	return items
}

func buildMethodItem(m job.Method) *Item {
	item := &Item{Section: Methods, Name: m.Name, Label: value.LocalizedText(m.Label)}
	for lang := range item.Text {
		item.Text[lang] = fmt.Sprintf("[%s.NAME]\nmethod = %q", m.Section, m.Name)
		for _, setting := range m.Settings {
			if setting.Name != "method" {
				item.Text[lang] += "\n\n" + formatSetting(i18n.Printer{Lang: value.Lang(lang)}, setting)
			}
		}
	}
	return item
}

// formatSetting returns setting as a TOML assignment, preceded by a descriptive comment.
func formatSetting(printer i18n.Printer, setting method.Setting) string {
	description, defaultText := printer.DescribeSetting(setting), setting.Get()
	if setting.Choices != nil {
		description = printer.FormatField(description, printer.FormatSettingChoices(setting))
	}
	if _, err := value.ParseNumber(defaultText); err != nil {
		defaultText = fmt.Sprintf("%q", defaultText)
	}
	return fmt.Sprintf("# %s\n%s = %s", description, setting.Name, defaultText)
}
