// Opens the print dialog on a page of worksheets, notes or badges.

addEventListener("load", () => print());
