<?xml version="1.0" encoding="UTF-8"?>
<!-- Westland Lynx. See docs/types.md. -->
<PropertyList>
  <name>LYNX</name>
  <category>helicopter</category>
  <model>Scenery/Models/Aircraft/lynx-roue.ac</model>
  <model-origin>
    <forward-m>0.07</forward-m>
  </model-origin>
  <length-m>16.28</length-m>
  <span-m>12.80</span-m>
  <nose-gear-forward-m>3.39</nose-gear-forward-m>
  <main-gear-forward-m>0.07</main-gear-forward-m>
  <gear-track-m>3.08</gear-track-m>
  <cruise-speed-kt>125</cruise-speed-kt>
  <max-speed-kt>160</max-speed-kt>
  <acceleration-mps2>2.0</acceleration-mps2>
  <deceleration-mps2>2.0</deceleration-mps2>
  <climb-fpm>2000</climb-fpm>
  <descent-fpm>1500</descent-fpm>
  <ceiling-ft>12000</ceiling-ft>
  <max-bank-deg>40</max-bank-deg>
  <roll-deg-per-s>25</roll-deg-per-s>
  <endurance-h>2.8</endurance-h>
  <payload-kg>700</payload-kg>
</PropertyList>
