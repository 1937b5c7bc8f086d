<?xml version="1.0" encoding="UTF-8"?>
<!-- Bombardier CRJ900. See docs/reference/types.md. -->
<PropertyList>
  <name>CRJ9</name>
  <also>CRJX</also>
  <model>AI/Aircraft/CR9/CR9-Adria.xml</model>
  <model-origin>
    <forward-m>-1.50</forward-m>
    <up-m>0.06</up-m>
  </model-origin>
  <length-m>36.19</length-m>
  <span-m>23.23</span-m>
  <nose-gear-forward-m>15.87</nose-gear-forward-m>
  <main-gear-forward-m>-1.50</main-gear-forward-m>
  <gear-track-m>4.07</gear-track-m>
  <door>
    <forward-m>13.39</forward-m>
    <right-m>-1.19</right-m>
    <up-m>1.77</up-m>
  </door>
  <wing-tip> <forward-m>-3.31</forward-m> <right-m>11.17</right-m> <up-m>2.06</up-m> </wing-tip>
  <tail-cone> <forward-m>-15.51</forward-m> <up-m>3.52</up-m> </tail-cone>
  <roof-m>3.92</roof-m> <belly-m>1.14</belly-m>
  <min-speed-kt>125</min-speed-kt>
  <approach-speed-kt>138</approach-speed-kt>
  <cruise-speed-kt>447</cruise-speed-kt>
  <max-speed-kt>470</max-speed-kt>
  <acceleration-mps2>1.0</acceleration-mps2>
  <deceleration-mps2>1.0</deceleration-mps2>
  <climb-fpm>3000</climb-fpm>
  <descent-fpm>2500</descent-fpm>
  <ceiling-ft>41000</ceiling-ft>
  <max-bank-deg>25</max-bank-deg>
  <roll-deg-per-s>9</roll-deg-per-s>
  <runway-acceleration-mps2>2.1</runway-acceleration-mps2>
  <indicated-speed-kt>272</indicated-speed-kt>
  <cruise-climb-fpm>1760</cruise-climb-fpm>
  <cruise-altitude-ft>36300</cruise-altitude-ft>
  <endurance-h>4</endurance-h>
  <gear-below-kt>150</gear-below-kt>
  <hit-points>140</hit-points>
</PropertyList>
