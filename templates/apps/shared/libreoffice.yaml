# What Calc, Writer and Impress have in common: they are one program with one set of settings.
packages: [libreoffice-gtk3]
programs: [soffice]
version: soffice --version
# Without a note of the build that last used its settings, it starts, tidies its extensions, and starts again.
prepare: |
  program=$(readlink -f "$(command -v soffice)")
  mkdir -p ~/.config/libreoffice/4/user/extensions &&
    sed -n 's/^buildid=//p' "${program%/*}/versionrc" > ~/.config/libreoffice/4/user/extensions/buildid || true
documents: open-files
ready:
  title: '^{name} '
save:
  keys: ctrl+s
  dismiss: escape
  # It writes a temporary file beside the document, then moves that into place.
  busy: ["~/**/lu*.tmp", "/tmp/lu*.tmp"]
home:
  noise:
    - ~/.config/libreoffice
    - "**/.~lock.*#"
    - "**/lu[0-9]*.tmp"
  files:
    ~/.config/libreoffice/4/user/registrymodifications.xcu: |
      <?xml version="1.0" encoding="UTF-8"?>
      <oor:items xmlns:oor="http://openoffice.org/2001/registry">
      <item oor:path="/org.openoffice.Office.Common/Misc">
        <prop oor:name="FirstRun"><value>false</value></prop>
        <prop oor:name="ShowTipOfTheDay"><value>false</value></prop>
        <prop oor:name="CrashReport"><value>false</value></prop>
        <prop oor:name="UseOpenCL"><value>false</value></prop>
      </item>
      <item oor:path="/org.openoffice.Office.Common/Save/Document">
        <prop oor:name="WarnAlienFormat"><value>false</value></prop>
        <prop oor:name="CreateBackup"><value>false</value></prop>
      </item>
      <item oor:path="/org.openoffice.Office.Recovery/RecoveryInfo">
        <prop oor:name="Enabled"><value>false</value></prop>
      </item>
      <item oor:path="/org.openoffice.Office.Recovery/AutoSave">
        <prop oor:name="Enabled"><value>false</value></prop>
      </item>
      <item oor:path="/org.openoffice.Office.UI.Infobar/Enabled">
        <prop oor:name="Donate"><value>false</value></prop>
        <prop oor:name="GetInvolved"><value>false</value></prop>
        <prop oor:name="WhatsNew"><value>false</value></prop>
        <prop oor:name="HyphenationMissing"><value>false</value></prop>
      </item>
      <item oor:path="/org.openoffice.Office.Java/VirtualMachine">
        <prop oor:name="Enable"><value>false</value></prop>
      </item>
      <!-- A last version from the future keeps away the welcome dialog and release notes of any version. -->
      <item oor:path="/org.openoffice.Setup/Product">
        <prop oor:name="ooSetupLastVersion"><value>99.9</value></prop>
      </item>
      <!-- State 4 is maximised. -->
      <item oor:path="/org.openoffice.Setup/Office/Factories/org.openoffice.Setup:Factory['com.sun.star.sheet.SpreadsheetDocument']">
        <prop oor:name="ooSetupFactoryWindowAttributes"><value>0,0,1024,700;4;0,0,1024,700;</value></prop>
      </item>
      <item oor:path="/org.openoffice.Setup/Office/Factories/org.openoffice.Setup:Factory['com.sun.star.text.TextDocument']">
        <prop oor:name="ooSetupFactoryWindowAttributes"><value>0,0,1024,700;4;0,0,1024,700;</value></prop>
      </item>
      <item oor:path="/org.openoffice.Setup/Office/Factories/org.openoffice.Setup:Factory['com.sun.star.presentation.PresentationDocument']">
        <prop oor:name="ooSetupFactoryWindowAttributes"><value>0,0,1024,700;4;0,0,1024,700;</value></prop>
      </item>
      <item oor:path="/org.openoffice.Office.Impress/Misc/NewDoc">
        <prop oor:name="AutoPilot"><value>false</value></prop>
      </item>
      </oor:items>
