package theme

import "fyne.io/fyne/v2"

const (
	ring   Icon = "arc 8 8 6.25 0 360;"
	sheet  Icon = "3.5 1.75 9 1.75 12.5 5.25 12.5 14.25 3.5 14.25 3.5 1.75;9 2 9 5.25 12.25 5.25;"
	screen Icon = "1.75 2.75 14.25 2.75 14.25 10.75 1.75 10.75 1.75 2.75;8 11 8 13.5;5.25 13.5 10.75 13.5;"
	frame  Icon = "1.75 2.75 14.25 2.75 14.25 13.25 1.75 13.25 1.75 2.75;"
)

// The icons.
const (
	IconAdd          Icon = "8 3 8 13;3 8 13 8"
	IconAsk               = ring + "arc 8 6.5 1.8 180 430;8.6 8.2 8 8.9;dot 8 11.2 0.9"
	IconBundle       Icon = "8 1.5 14 4.75 14 11.25 8 14.5 2 11.25 2 4.75 8 1.5;2.25 4.9 8 8 13.75 4.9;8 8 8 14.25"
	IconBusy              = ring + "8 4.75 8 8 10.25 9.5"
	IconCamera       Icon = "1.75 4.75 4.75 4.75 6 2.75 10 2.75 11.25 4.75 14.25 4.75 14.25 13.25 1.75 13.25 1.75 4.75;arc 8 8.6 2.3 0 360"
	IconCheck        Icon = "3 8.5 6.5 12 13 4.5"
	IconChecks       Icon = "1.75 4.5 3.25 6 5.75 3;1.75 11.5 3.25 13 5.75 10;8.5 4.5 14 4.5;8.5 11.5 14 11.5"
	IconChevronDown  Icon = "4 6 8 10 12 6"
	IconChevronLeft  Icon = "10 4 6 8 10 12"
	IconChevronRight Icon = "6 4 10 8 6 12"
	IconChevronUp    Icon = "4 10 8 6 12 10"
	IconCircle            = ring
	IconClose        Icon = "4 4 12 12;12 4 4 12"
	IconCode         Icon = "5 4.5 1.5 8 5 11.5;11 4.5 14.5 8 11 11.5;9 3 7 13"
	IconCopy         Icon = "5.75 5.75 13.75 5.75 13.75 13.75 5.75 13.75 5.75 5.75;3.25 10.25 2.25 10.25 2.25 2.25 10.25 2.25 10.25 3.25"
	IconDelete       Icon = "2.5 4.25 13.5 4.25;6 4 6 2 10 2 10 4;3.75 4.5 4.5 14 11.5 14 12.25 4.5;6.75 7 6.75 11.25;9.25 7 9.25 11.25"
	IconDesktop           = screen
	IconDot          Icon = "dot 8 8 3.5"
	IconDown         Icon = "8 3 8 13;4 9 8 13 12 9"
	IconDrag         Icon = "8 2 8 14;2 8 14 8;6.25 3.5 8 1.75 9.75 3.5;6.25 12.5 8 14.25 9.75 12.5;3.5 6.25 1.75 8 3.5 9.75;12.5 6.25 14.25 8 12.5 9.75"
	IconEdit         Icon = "2.25 13.75 3 10.5 11.25 2.25 13.75 4.75 5.5 13 2.25 13.75;9.5 4.25 11.75 6.5"
	IconFail              = ring + "5.9 5.9 10.1 10.1;10.1 5.9 5.9 10.1"
	IconFile              = sheet
	IconFlag         Icon = "3.5 14.25 3.5 2.25 13 2.25 10.75 5.5 13 8.75 3.75 8.75"
	IconFolder       Icon = "1.75 3 6 3 7.5 5 14.25 5 14.25 13 1.75 13 1.75 3"
	IconGlobe             = ring + "2 8 14 8;arc 14 8 8.6 135 225;arc 2 8 8.6 -45 45"
	IconInfo              = ring + "8 7.5 8 11;dot 8 5.1 0.9"
	IconKeyboard     Icon = "1.25 3.75 14.75 3.75 14.75 12.25 1.25 12.25 1.25 3.75;dot 4.5 6.6 0.8;dot 8 6.6 0.8;dot 11.5 6.6 0.8;5.25 9.6 10.75 9.6"
	IconLeft         Icon = "3 8 13 8;7 4 3 8 7 12"
	IconLibrary      Icon = "8 1.75 14.25 5 8 8.25 1.75 5 8 1.75;1.75 8.1 8 11.35 14.25 8.1;1.75 11.2 8 14.45 14.25 11.2"
	IconMessage      Icon = "2 2.75 14 2.75 14 11 7.5 11 4.5 13.75 4.5 11 2 11 2 2.75"
	IconMoon         Icon = "arc 8 8 6 0 270;arc 12 4 4.47 63 207"
	IconMore         Icon = "dot 3 8 1.2;dot 8 8 1.2;dot 13 8 1.2"
	IconNote              = sheet + "6 8.25 10 8.25;6 11 10 11"
	IconPass              = ring + "5.25 8.25 7.25 10.25 10.75 6"
	IconPause        Icon = "fill 4 3 6 3 6 13 4 13;fill 10 3 12 3 12 13 10 13"
	IconPhases       Icon = "arc 3.75 4 2 0 360;arc 12.25 12 2 0 360;6 4 10.5 4;arc 10.5 6 2 -90 90;10.5 8 5.5 8;arc 5.5 10 2 90 270;5.5 12 10 12"
	IconPlay         Icon = "fill 4.75 3 12.75 8 4.75 13"
	IconPointer      Icon = "3 2.5 13.25 7 8.75 8.75 7 13.25 3 2.5"
	IconRecord            = ring + "dot 8 8 3.25"
	IconRedo         Icon = "10.5 2.75 13.5 5.75 10.5 8.75;13.25 5.75 6.25 5.75;arc 6.25 9.5 3.75 90 270;6.25 13.25 9 13.25"
	IconReset        Icon = "arc 8 8 5.5 -150 160;2.5 2.25 2.5 5.75 6 5.75"
	IconRight        Icon = "3 8 13 8;9 4 13 8 9 12"
	IconSave         Icon = "2.25 2.25 11 2.25 13.75 5 13.75 13.75 2.25 13.75 2.25 2.25;5 13.5 5 9 11 9 11 13.5;5 2.5 5 5.5 9 5.5"
	IconScroll       Icon = "arc 8 6 4 180 360;arc 8 10 4 0 180;4 6 4 10;12 6 12 10;8 5 8 7.5"
	IconSearch       Icon = "arc 7 7 4.5 0 360;10.5 10.5 14 14"
	IconShield       Icon = "8 1.5 13.5 3.5 13.5 8.5 11.75 12 8 14.5 4.25 12 2.5 8.5 2.5 3.5 8 1.5;5.5 8 7.25 9.75 10.5 6"
	IconStop         Icon = "fill 4 4 12 4 12 12 4 12"
	IconSun          Icon = "arc 8 8 2.75 0 360;8 1.25 8 2.5;8 13.5 8 14.75;1.25 8 2.5 8;13.5 8 14.75 8;3.2 3.2 4.1 4.1;11.9 11.9 12.8 12.8;3.2 12.8 4.1 11.9;11.9 4.1 12.8 3.2"
	IconSystem            = ring + "fill 8 2 11 2.9 13.2 5 14 8 13.2 11 11 13.1 8 14"
	IconTag          Icon = "2 2 8 2 14.25 8.25 8.25 14.25 2 8 2 2;dot 5.4 5.4 1.1"
	IconTerminal          = frame + "4.5 6 6.75 8 4.5 10;8.5 10.25 11.25 10.25"
	IconText         Icon = "3 4.75 3 3 13 3 13 4.75;8 3 8 13;6 13 10 13"
	IconUndo         Icon = "5.5 2.75 2.5 5.75 5.5 8.75;2.75 5.75 9.75 5.75;arc 9.75 9.5 3.75 -90 90;9.75 13.25 7 13.25"
	IconUp           Icon = "8 3 8 13;4 7 8 3 12 7"
	IconUpload       Icon = "8 2.25 8 10;4.75 5.5 8 2.25 11.25 5.5;2.25 10.25 2.25 13.75 13.75 13.75 13.75 10.25"
	IconWarning      Icon = "8 2 14.6 13.5 1.4 13.5 8 2;8 6.5 8 9;dot 8 11.25 0.85"
	IconWindow            = frame + "2 5.75 14 5.75"
)

// AppIcon is the studio's mark: a desktop with a tick on it.
func AppIcon() fyne.Resource {
	return fyne.NewStaticResource("desk-studio.svg", []byte(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24">`+
		`<rect width="24" height="24" rx="6" ry="6" fill="#5a5ee0"/>`+
		`<path transform="translate(4 4)" fill="#ffffff" d="`+(screen+"5.6 6.75 7.3 8.4 10.4 5.1").outline()+`"/></svg>`))
}
