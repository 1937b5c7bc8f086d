<?xml version="1.0" encoding="UTF-8"?>
<!-- Bombardier CRJ200. See docs/reference/types.md. -->
<PropertyList>
  <name>CRJ2</name>
  <model>AI/Aircraft/CR2/CR2-AirCanada.xml</model>
  <model-origin>
    <forward-m>-0.20</forward-m>
    <up-m>0.03</up-m>
  </model-origin>
  <length-m>26.54</length-m>
  <span-m>21.23</span-m>
  <nose-gear-forward-m>11.09</nose-gear-forward-m>
  <main-gear-forward-m>-0.19</main-gear-forward-m>
  <gear-track-m>3.17</gear-track-m>
  <door>
    <forward-m>8.65</forward-m>
    <right-m>-1.11</right-m>
    <up-m>1.54</up-m>
  </door>
  <wing-tip> <forward-m>-1.93</forward-m> <right-m>10.21</right-m> <up-m>1.57</up-m> </wing-tip>
  <tail-cone> <forward-m>-11.07</forward-m> <up-m>3.05</up-m> </tail-cone>
  <roof-m>3.68</roof-m> <belly-m>0.71</belly-m>
  <min-speed-kt>127</min-speed-kt>
  <approach-speed-kt>140</approach-speed-kt>
  <cruise-speed-kt>424</cruise-speed-kt>
  <max-speed-kt>465</max-speed-kt>
  <acceleration-mps2>0.9</acceleration-mps2>
  <deceleration-mps2>1.0</deceleration-mps2>
  <climb-fpm>2500</climb-fpm>
  <descent-fpm>2500</descent-fpm>
  <ceiling-ft>41000</ceiling-ft>
  <max-bank-deg>25</max-bank-deg>
  <roll-deg-per-s>9</roll-deg-per-s>
  <runway-acceleration-mps2>2.0</runway-acceleration-mps2>
  <indicated-speed-kt>272</indicated-speed-kt>
  <cruise-climb-fpm>1760</cruise-climb-fpm>
  <cruise-altitude-ft>36300</cruise-altitude-ft>
  <endurance-h>4</endurance-h>
  <gear-below-kt>150</gear-below-kt>
  <hit-points>110</hit-points>
</PropertyList>
