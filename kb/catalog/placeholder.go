package catalog

// ScreenCalculating stands for a part of a screen that is being computed in the background.
var ScreenCalculating = Message{"Calculating…", "正在计算…"}
