package i18n

import (
	"slices"
	"testing"

	"idss/kb/method/metaheuristic"
	"idss/kb/method/model"
	"idss/kb/method/search"
)

func TestEverySettingHasChinese(t *testing.T) {
	all := slices.Concat(new(metaheuristic.Config).Settings(), new(search.Config).Settings())
	for _, m := range model.ListMethods() {
		config, err := model.NewConfig(m)
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, config.Settings()...)
	}
	for _, setting := range all {
		if (Printer{}).FormatSettingTitle(setting) == "" {
			t.Errorf("FormatSettingTitle(%s) is empty, expected a title", setting.Name)
		}
		for _, choice := range setting.Choices {
			if translateChoice(choice) == "" {
				t.Errorf("%s: translateChoice(%q) is empty, expected a translation", setting.Name, choice)
			}
		}
	}
}
