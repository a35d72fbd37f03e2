package i18n

import (
	"testing"

	"idss/kb/catalog"
	"idss/kb/value"
)

func TestSprintfSpacedSeparatesChineseFromOtherScripts(t *testing.T) {
	message := catalog.Message{"is %s", "误差为%s"}
	for argument, expected := range map[string]string{"δ6": "误差为 δ6", "w14": "误差为 w14", "0.5": "误差为 0.5", "零": "误差为零"} {
		if actual := (Printer{Lang: value.Chinese}).SprintfSpaced(message, argument); actual != expected {
			t.Errorf("SprintfSpaced(%q, %q) = %q, expected %q", message[value.Chinese], argument, actual, expected)
		}
	}
}
