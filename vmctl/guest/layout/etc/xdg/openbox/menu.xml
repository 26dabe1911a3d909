<?xml version="1.0" encoding="UTF-8"?>
<openbox_menu xmlns="http://openbox.org/3.4/menu">
  <menu id="root-menu" label="Desktop">
    <menu id="apps" label="Applications" execute="sh -c 'awk -f /etc/desk-studio/apps-menu.awk /usr/share/applications/*.desktop'"/>
    <menu id="client-list-combined-menu"/>
  </menu>
</openbox_menu>
