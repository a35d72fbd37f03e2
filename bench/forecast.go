package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"idss/kb/series/ets"
)

func init() { topics["forecast"] = benchmarkForecast }

// forecastRunCount is the number of runs of each fit. The fastest counts, as it does for the peer.
const forecastRunCount = 5

// A peerForecast is a series, with statsmodels' forecast of its last len(Forecasts) values.
type peerForecast struct {
	Name              string
	Values, Forecasts []float64
	Period            int
	Seconds           float64
}

// benchmarkForecast compares forecast with statsmodels' Holt-Winters. idss selects its model in the
// measured time. The peer fits one: a linear trend and, if there is a period, a multiplicative season.
func benchmarkForecast(h *harness) {
	interpreter := findPython("statsmodels")
	if interpreter == "" {
		fmt.Fprintln(h.out, "  statsmodels, which supplies the data, isn't installed")
		return
	}
	args := []string{"forecast.py"}
	airlinePath := filepath.Join(cmp.Or(os.Getenv("IDSS_REFERENCE_DATA"), h.dir), "airline.csv")
	if _, err := os.Stat(airlinePath); err == nil {
		args = append(args, airlinePath)
	} else {
		fmt.Fprintln(h.out, "  airline\t\tnot in IDSS_REFERENCE_DATA\t\t")
	}
	var groups [][]peerForecast
	check(json.Unmarshal([]byte(runCommand(interpreter, args...).stdout), &groups))
	for _, group := range groups {
		compareForecasts(h, group)
	}
}

// compareForecasts reports the mean error and time of idss and of the peer over the series of group.
func compareForecasts(h *harness, group []peerForecast) {
	var mape, peerMAPE, elapsed, peerElapsed float64
	count := float64(len(group))
	for _, peer := range group {
		horizon := len(peer.Forecasts)
		history, actual := peer.Values[:len(peer.Values)-horizon], peer.Values[len(peer.Values)-horizon:]
		var forecasts []float64
		durations := make([]float64, forecastRunCount)
		for i := range durations {
			durations[i] = timeMedian(1, func() { forecasts, _ = ets.Fit(history, peer.Period).Forecast(horizon) })
		}
		elapsed += 1000 * slices.Min(durations) / count
		peerElapsed += 1000 * peer.Seconds / count
		mape += 100 * *ets.MeasureAccuracy(forecasts, actual).MAPE / count
		peerMAPE += 100 * *ets.MeasureAccuracy(peer.Forecasts, actual).MAPE / count
	}
	name := group[0].Name
	h.reportComparison(name+": mean absolute percentage error", percentGap, mape, "statsmodels", peerMAPE, 0)
	if name == "airline" {
		h.reportTarget("  against 3%", percentGap, mape, 3)
	}
	h.reportComparison("  fit and forecast", millis, elapsed, "statsmodels", peerElapsed, 2)
}
