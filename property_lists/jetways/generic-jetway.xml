<?xml version="1.0" encoding="UTF-8"?>
<!-- Include this in a jetway's property file, and add a name and a rest pose. -->
<PropertyList>
  <type>jetway</type>
  <animated-model>jetways/generic.xml</animated-model>
  <range-m>100</range-m>

  <!-- In the model's axes with every joint at 0: the tunnel runs along +x, and z is up. -->
  <geometry>
    <rotunda-x-m>2.04</rotunda-x-m>
    <rotunda-y-m>0.04</rotunda-y-m>
    <pitch-x-m>3.548</pitch-x-m>
    <pitch-z-m>3.945</pitch-z-m>
    <cab-x-m>14.335</cab-x-m>
    <!-- The cab's axis, from the line along the tunnel through the rotunda's. -->
    <cab-left-m>0</cab-left-m>
    <hood-x-m>15.814</hood-x-m>
    <hood-z-m>3.902</hood-z-m>
    <!-- The lip is the front edge of the floor, which turns with the hood. -->
    <lip-x-m>16.714</lip-x-m>
    <!-- Its middle, from the cab's axis. -->
    <lip-left-m>0</lip-left-m>
    <lip-z-m>3.852</lip-z-m>
    <cab-width-m>2.8</cab-width-m>
    <tunnel-width-m>3.0</tunnel-width-m>
    <!-- How far they stand out on the tunnel's right. -->
    <stairs-m>0.8</stairs-m>

    <min-extension-m>0</min-extension-m>
    <max-extension-m>16</max-extension-m>
    <min-heading-deg>-90</min-heading-deg>
    <max-heading-deg>90</max-heading-deg>
    <min-pitch-deg>-10</min-pitch-deg>
    <max-pitch-deg>10</max-pitch-deg>
    <min-cab-heading-deg>-115</min-cab-heading-deg>
    <max-cab-heading-deg>115</max-cab-heading-deg>
    <docked-hood-deg>3</docked-hood-deg>

    <drive-mps>0.45</drive-mps>
    <creep-mps>0.12</creep-mps>
    <lift-mps>0.08</lift-mps>
    <cab-deg-per-s>2.5</cab-deg-per-s>
    <hood-deg-per-s>1</hood-deg-per-s>
  </geometry>
</PropertyList>
