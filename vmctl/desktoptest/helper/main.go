// Command helper is the guest helper alone, which tests build in place of the whole studio.
package main

import (
	"os"

	"deskstudio/vmctl/guest"
)

func main() { os.Exit(guest.Main(os.Args[min(2, len(os.Args)):])) }
