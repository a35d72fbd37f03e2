package cli

import "golang.org/x/sys/windows"

// getSystemLocale returns the user's display language, such as "zh-CN", or "" if it is unknown.
func getSystemLocale() string {
	languages, err := windows.GetUserPreferredUILanguages(windows.MUI_LANGUAGE_NAME)
	if err != nil || len(languages) == 0 {
		return ""
	}
	return languages[0]
}
